#include "launches.h"

#include "driver.h"
#include "kernel_table.h"
#include "trace_file.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/* The node that this thread's launch has become, while its stream is captured. */
static _Thread_local uint64_t captured_node;

/* Timings come late, so an update of a graph tells which launch of any graph it came after. */
static atomic_uint last_graph_launch;

static unsigned this_thread(void) {
    static atomic_uint count;
    static _Thread_local unsigned number;
    return number ? number : (number = ++count);
}

static void record_launch(const CUpti_CallbackData *call, void *function, unsigned blocks, void **arguments) {
    const struct kernel *kernel = kernel_table_find(call->symbolName, function);
    if (!kernel)
        return;
    char values[MAX_ARGUMENTS * 32] = "";
    int length = 0;
    for (size_t i = 0; arguments && i < kernel->argument_count; i++) {
        uint64_t value = 0;
        memcpy(&value, arguments[kernel->arguments[i].index], kernel->arguments[i].size);
        length += snprintf(values + length, sizeof values - (size_t)length, " %zu %" PRIu64,
                           kernel->arguments[i].index, value);
    }
    int gpu = driver_current_gpu();
    trace_line("launch %u %u %" PRIu64 " %u %d %u %zu%s", call->correlationId, kernel->id, captured_node,
               this_thread(), gpu, blocks, kernel->parameter_count, values);
}

/* The _ptsz forms have the same parameters. */
static void on_launch(CUpti_CallbackId id, const CUpti_CallbackData *call) {
    if (id == CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch || id == CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz) {
        for (unsigned last = last_graph_launch; last < call->correlationId;)
            atomic_compare_exchange_weak(&last_graph_launch, &last, call->correlationId);
    } else if (call->callbackSite == CUPTI_API_ENTER) {
        captured_node = 0;
    } else if (*(const CUresult *)call->functionReturnValue != CUDA_SUCCESS) {
        return;
    } else if (id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel ||
               id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz) {
        const cuLaunchKernel_params *launch = call->functionParams;
        record_launch(call, launch->f, launch->gridDimX, launch->kernelParams);
    } else {
        const cuLaunchKernelEx_params *launch = call->functionParams;
        record_launch(call, launch->f, launch->config->gridDimX, launch->kernelParams);
    }
}

static uint64_t node_id(CUgraphNode node) {
    uint64_t id = 0;
    if (node)
        cuptiGetGraphNodeId(node, &id);
    return id;
}

/* An update from another graph names that graph's node first. It then sets the parameters, which is no news.
 */
static void on_graph_node(CUpti_CallbackId id, const CUpti_GraphData *graph) {
    static _Thread_local uint64_t just_updated;
    const uint64_t node = node_id(graph->node);
    const uint64_t updated = id == CUPTI_CBID_RESOURCE_GRAPH_NODE_UPDATED ? node_id(graph->originalNode) : 0;
    if (id == CUPTI_CBID_RESOURCE_GRAPHNODE_CREATED)
        captured_node = node;
    else if (id == CUPTI_CBID_RESOURCE_GRAPHNODE_CLONED)
        trace_line("clone %" PRIu64 " %" PRIu64, node, node_id(graph->originalNode));
    else if (updated)
        trace_line("update %" PRIu64 " %" PRIu64 " %u", updated, node, atomic_load(&last_graph_launch));
    else if (node != just_updated)
        trace_line("update %" PRIu64 " 0 %u", node, atomic_load(&last_graph_launch));
    just_updated = updated;
}

static void CUPTIAPI on_callback(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                 const void *data) {
    (void)unused;
    if (domain == CUPTI_CB_DOMAIN_DRIVER_API)
        on_launch(id, data);
    else if (domain == CUPTI_CB_DOMAIN_RESOURCE)
        on_graph_node(id, ((const CUpti_ResourceData *)data)->resourceDescriptor);
}

CUptiResult launches_start(void) {
    static const struct {
        CUpti_CallbackDomain domain;
        CUpti_CallbackId id;
    } wanted[] = {
        {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel},
        {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz},
        {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx},
        {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz},
        {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch},
        {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz},
        {CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_GRAPHNODE_CREATED},
        {CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_GRAPHNODE_CLONED},
        {CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_GRAPH_NODE_UPDATED},
        {CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_GRAPH_NODE_SET_PARAMS},
    };
    CUpti_SubscriberHandle subscriber = NULL;
    CUptiResult result = cuptiSubscribe(&subscriber, on_callback, NULL);
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted && result == CUPTI_SUCCESS; i++)
        result = cuptiEnableCallback(1, subscriber, wanted[i].domain, wanted[i].id);
    return result;
}
